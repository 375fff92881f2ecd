// The sign that says when the line is slow or down.

export const SENDING = "Sending…";
export const RECONNECTING = "Reconnecting…";

const reports = new Map();

/** Each request and feed reports for itself, with no text once all is well. The worst report is the one shown. */
export function report(source, text) {
  if (text) reports.set(source, text);
  else reports.delete(source);
  const worst = [RECONNECTING, SENDING].find((each) => [...reports.values()].includes(each));
  const sign = document.getElementById("connection");
  sign.textContent = worst ?? "";
  sign.classList.toggle("down", worst === RECONNECTING);
}
