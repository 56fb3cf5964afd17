// Shows one step of the tour at a time. Without scripts, and in print, all of them show.
const steps = [...document.querySelectorAll(".step")];
const jumps = [...document.querySelectorAll(".jump")];
const previous = document.getElementById("previous");
const next = document.getElementById("next");
let current = 0;

// The layouts above the one in view grow and shrink from step to step, which would move it.
function keepingPlace(change) {
  const layouts = () => [...steps[current].querySelectorAll("[data-backend]")];
  const top = (place) => layouts()[place].getBoundingClientRect().top;
  const place = layouts().findLastIndex((_, index) => top(index) < innerHeight / 2);
  const before = place < 0 ? 0 : top(place);
  change();
  if (place >= 0) scrollBy(0, top(place) - before);
}

function show(wanted) {
  keepingPlace(() => {
    current = Math.max(0, Math.min(steps.length - 1, wanted));
    steps.forEach((step, index) => step.classList.toggle("away", index !== current));
  });
  jumps.forEach((jump, index) => jump.setAttribute("aria-current", index === current));
  // A button that is really disabled would lose the focus.
  previous.setAttribute("aria-disabled", current === 0);
  next.setAttribute("aria-disabled", current === steps.length - 1);
}

jumps.forEach((jump, index) => jump.addEventListener("click", () => show(index)));
previous.addEventListener("click", () => show(current - 1));
next.addEventListener("click", () => show(current + 1));
document.addEventListener("keydown", (event) => {
  const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (move && !event.altKey && !event.metaKey) show(current + move);
});
show(0);
