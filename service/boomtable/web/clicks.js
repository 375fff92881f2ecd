// One gesture is one action: the rest of a double click, or of a held key, would land on whatever came next.

const isOnce = ({ target }) => target.closest?.("button, .button")?.matches(":not([data-repeats])");

function drop(event) {
  event.preventDefault();
  event.stopPropagation();
}

export function ignoreRepeats() {
  addEventListener("click", (event) => event.detail > 1 && isOnce(event) && drop(event), { capture: true });
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && isOnce(event) && drop(event));
}
