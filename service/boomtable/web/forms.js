// The parts that the forms share.

import { Problem } from "./api.js";
import { h } from "./dom.js";
import { inWords } from "./options.js";
import { lastName, NAME_LENGTH } from "./places.js";

let notes = 0;

export function field(label, control, note) {
  const small = note && h("small.quiet", { id: `note-${++notes}` }, note);
  if (small) control.setAttribute("aria-describedby", small.id);
  return h("div.field", {}, h("label", {}, h("span", {}, label), control), small);
}

/** `choices` are `[value, label]` pairs. */
export function select(choices, chosen, attributes = {}) {
  const options = choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  return h("select", attributes, options);
}

export const nameInput = (name = "name") =>
  h("input", { name, value: lastName(), maxlength: NAME_LENGTH, autocomplete: "nickname", autofocus: true });

/** A browser cannot point at a field in a closed section. */
const reveal = (control) => control.closest("details")?.setAttribute("open", "");

/** A control is named as the API names its field, so that a refusal can be shown under that control's label. */
function explain(problem, controls) {
  if (!problem.errors) return problem.message;
  const faults = problem.errors.map(({ field: name, detail }) => ({ control: controls.namedItem(name), detail }));
  const first = faults.find(({ control }) => control)?.control;
  if (first) (reveal(first), first.focus());
  const labelOf = (control) => (control ? `${control.labels[0].firstChild.textContent}: ` : "");
  return faults.map(({ control, detail }) => labelOf(control) + inWords(detail)).join(" ");
}

/** A form that is sent once at a time, and shows the server's reason if it is refused. */
export function form(label, send, ...content) {
  const submit = h("button.button.primary", {}, label);
  const refusal = h("p.refusal", { role: "alert" });
  const onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    refusal.textContent = "";
    try {
      await send();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      refusal.textContent = explain(error, element.elements);
    } finally {
      submit.disabled = false;
    }
  };
  const element = h("form.fields", { onsubmit }, content, refusal, submit);
  element.addEventListener("invalid", ({ target }) => reveal(target), { capture: true });
  return element;
}
