// Building and updating the page. Strings only ever become text nodes, so no name can be read as HTML.

const nodesOf = (children) => [children].flat(Infinity).filter((child) => child || child === 0);

function build(element, classes, { key, vars = {}, ...attributes }, children) {
  element.classList.add(...classes);
  if (key !== undefined) element.dataset.key = key;
  for (const [name, value] of Object.entries(vars)) element.style.setProperty(`--${name}`, value);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (name === "class") element.classList.add(...nodesOf(value));
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodesOf(children));
  return element;
}

/** `h("p.note", {id: "x"}, "text")`. `key` is the element's identity for `patch`, and `vars` are CSS variables. */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag), classes, attributes, children);
}

export function svg(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, attributes, children);
}

export const button = (label, onclick, attributes = {}) =>
  h("button.button", { type: "button", key: label, onclick, ...attributes }, label);

/** The names of the flags that are set. */
export const truths = (flags) => Object.keys(flags).filter((name) => flags[name]);

/** A template tag for a sentence with elements in it. */
export const say = (texts, ...parts) => texts.map((text, index) => [text, parts[index]]);

export const plural = (count, one, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${Math.abs(count) === 1 ? one : many}`;

const PLACES = new Intl.PluralRules("en", { type: "ordinal" });

export const ordinal = (place) => `${place}${{ one: "st", two: "nd", few: "rd" }[PLACES.select(place)] ?? "th"}`;

/** 90_000 as "90 seconds", and 120_000 as "2 minutes". */
export function duration(ms) {
  const units = Object.entries({ day: 86_400_000, hour: 3_600_000, minute: 60_000 });
  const [unit, unitMs] = units.find(([, each]) => ms % each === 0) ?? ["second", 1000];
  return plural(ms / unitMs, unit);
}

/** "double_boink" as "Double boink". */
export const titled = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

const identity = (node) => `${node.nodeName}:${node.dataset?.key ?? node.classList?.[0] ?? ""}`;

/** Gives `parent` these children, reusing those it has: focus, a half-made click and animations outlive a redraw. */
export function patch(parent, children) {
  const spare = [...parent.childNodes];
  const wanted = nodesOf(children).map((child) => {
    const fresh = child instanceof Node ? child : new Text(child);
    const index = spare.findIndex((old) => identity(old) === identity(fresh));
    return index < 0 ? fresh : update(spare.splice(index, 1)[0], fresh);
  });
  for (const old of spare) old.remove();
  wanted.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

function update(old, fresh) {
  if (old instanceof Text) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return old;
  }
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    // The Content-Security-Policy forbids setting the style attribute, but not the style object.
    if (name === "style") old.style.cssText = value;
    else if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  old.onclick = fresh.onclick;
  patch(old, [...fresh.childNodes]);
  return old;
}
