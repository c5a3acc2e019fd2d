// A click on a column's heading sorts its table, and a second click reverses the order.
for (const heading of document.querySelectorAll("th")) {
  const button = Object.assign(document.createElement("button"), { textContent: heading.textContent });
  heading.replaceChildren(button);
  button.onclick = () => {
    const [body, sign] = [heading.closest("table").tBodies[0], heading.ariaSort === "ascending" ? -1 : 1];
    const key = row => row.cells[heading.cellIndex].dataset.key ?? row.cells[heading.cellIndex].textContent;
    const number = row => parseFloat(key(row).replace("−", "-"));
    const order = heading.classList.contains("text")
      ? (one, other) => sign * key(one).localeCompare(key(other), "en", { numeric: true })
      : (one, other) => isNaN(number(one)) - isNaN(number(other)) || sign * (number(one) - number(other));
    body.append(...[...body.rows].sort(order));
    for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
    heading.ariaSort = sign > 0 ? "ascending" : "descending";
  };
}
