// Turns the map to the round that the slider, its buttons or a link in a table picks.
{
  const viewer = document.getElementById("viewer");
  const frames = JSON.parse(viewer.querySelector("template").dataset.frames);
  const [slider, tiles] = [viewer.querySelector("input"), viewer.querySelectorAll(".tile")];
  const show = at => {
    slider.value = at;
    const { title, text, markers, places } = frames[slider.value];
    const before = (frames[slider.value - 1] ?? frames[0]).places;
    [title, text, markers].forEach((words, part) => (viewer.querySelector(".caption").children[part].textContent = words));
    places.forEach((place, index) => {
      tiles[index].querySelectorAll("b").forEach((number, side) => (number.textContent = place[side] || ""));
      tiles[index].dataset.control = place[2];
      tiles[index].classList.toggle("changed", String(place) !== String(before[index]));
    });
  };
  slider.oninput = () => show(slider.value);
  viewer.querySelectorAll("button").forEach((button, at) => (button.onclick = () => show(Number(slider.value) + 2 * at - 1)));
  document.querySelectorAll("a[data-frame]").forEach(link => (link.onclick = () => show(link.dataset.frame)));
  viewer.querySelector(".controls").hidden = false;
  show(frames.length - 1);
}
