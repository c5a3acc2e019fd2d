//! Brink's results folder: Parquet files of games, and the record of their run
