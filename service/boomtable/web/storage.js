// What this browser remembers. Where storage is blocked, it is remembered for as long as the page lasts.

export const storage = (() => {
  try {
    return localStorage ?? {};
  } catch {
    return {};
  }
})();
