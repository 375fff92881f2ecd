// A ruleset's options, in players' words.

export const labelOf = ({ phrases }, name) => phrases[`option.${name}`];

export const wordFor = ({ phrases }, name, value) =>
  phrases[`option.${name}.${value}`] ?? { true: "Yes", false: "No" }[value] ?? value.toLocaleString("en");

/** A description is written for programs too, so it names choices and other options by their codes. */
export function describe(ruleset, { description }) {
  const choices = ruleset.options.flatMap(({ name, choices = [] }) =>
    choices.map((code) => [code, wordFor(ruleset, name, code)]),
  );
  const words = new Map([...ruleset.options.map(({ name }) => [name, labelOf(ruleset, name)]), ...choices]);
  const quoted = (code) => (words.has(code) ? `“${words.get(code)}”` : code);
  return description
    .replace(/\bWith (\w+),/g, (_, code) => `With ${quoted(code)},`)
    .replace(/\b[a-z]+(_[a-z]+)+\b/g, quoted);
}
