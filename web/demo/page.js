// What every part of the demo needs of the page.

/** How long a notice stays on the picture, in milliseconds. */
const NOTICE_TIME = 3000;

/** @type {(id: string) => HTMLElement} */
export const element = (id) => document.getElementById(id);

/**
 * Shows `text` beside the picture, or nothing if it is empty.
 * @type {(text: string, className?: "fault" | "state") => void}
 */
export function say(text, className = "fault") {
  Object.assign(element("message"), { textContent: text, hidden: !text, className });
}

let noticeTimer;

/** Shows `text` on the picture for a moment. @type {(text: string) => void} */
export function notify(text) {
  element("notice").textContent = text;
  clearTimeout(noticeTimer);
  if (text) noticeTimer = setTimeout(notify, NOTICE_TIME, "");
}

/**
 * On a narrow screen the result is pinned above the controls, and must not cover the focused one.
 * @param {() => void} resized
 */
export function watchResult(resized) {
  const result = element("result");
  const reveal = () => {
    const control = document.activeElement;
    if (control.closest("aside")) control.scrollIntoView({ block: "nearest" });
  };
  new ResizeObserver(() => {
    document.body.style.setProperty("--result-height", `${result.offsetHeight}px`);
    reveal();
    resized();
  }).observe(result);
  // A click is on what can be seen, and scrolling would move that from under the pointer.
  document.addEventListener("focusin", ({ target }) => target.matches(":active") || reveal());
}
