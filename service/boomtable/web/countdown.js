// <count-down> shows the beats left until a deadline, and keeps its own time so that the table need not redraw.

import { h } from "./dom.js";

class CountDown extends HTMLElement {
  static observedAttributes = ["data-due-at"];
  #face = this.attachShadow({ mode: "open" });
  #timer;

  connectedCallback() {
    this.#tick();
  }

  attributeChangedCallback() {
    if (this.isConnected) this.#tick();
  }

  disconnectedCallback() {
    clearTimeout(this.#timer);
  }

  #tick() {
    const [dueAt, beatMs, last] = [this.dataset.dueAt, this.dataset.beatMs, this.dataset.last].map(Number);
    const leftMs = Math.max(dueAt - performance.now(), 0);
    this.#face.textContent = last + Math.ceil(leftMs / beatMs);
    clearTimeout(this.#timer);
    if (leftMs) this.#timer = setTimeout(() => this.#tick(), (leftMs % beatMs) + 1);
  }
}

customElements.define("count-down", CountDown);

/** Counts down to `last`, which it reaches at `dueAt` by `performance.now()`. */
export const countDown = (dueAt, beatMs, last) =>
  h("count-down", { role: "timer", "data-beat-ms": beatMs, "data-last": last, "data-due-at": dueAt });
