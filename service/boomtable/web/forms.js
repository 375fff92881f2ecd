// The parts that the set-up and join forms share.

import { Problem } from "./api.js";
import { h } from "./dom.js";
import { keepName, lastName } from "./places.js";

let notes = 0;

export function field(label, control, note) {
  const small = note && h("small.quiet", { id: `note-${++notes}` }, note);
  if (small) control.setAttribute("aria-describedby", small.id);
  return h("div.field", {}, h("label", {}, h("span", {}, label), control), small);
}

/** `choices` are `[value, label]` pairs. */
export function select(choices, chosen) {
  return h(
    "select",
    {},
    choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );
}

export function nameField() {
  const oninput = ({ target }) => keepName(target.value.trim());
  return field("Your name", h("input", { value: lastName(), autocomplete: "nickname", autofocus: true, oninput }));
}

/** A form that is sent once at a time, and shows the server's reason if it is refused. */
export function form(label, send, ...content) {
  const submit = h("button.button.primary", {}, label);
  const refusal = h("p.refusal", { role: "alert" });
  const onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    try {
      await send();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      refusal.textContent = error.message;
    } finally {
      submit.disabled = false;
    }
  };
  return h("form.fields", { onsubmit }, content, refusal, submit);
}
