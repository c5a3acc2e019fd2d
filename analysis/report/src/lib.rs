//! Turns a Brink results folder into findings, charts and a page
