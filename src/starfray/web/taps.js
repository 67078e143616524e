// What a tap does on every page, before any button hears of it.
{
  const DOUBLE_TAP_MS = 500;
  const UNCOUNTED_DOUBLE_TAP_MS = 300;
  const SAME_SPOT_PX = 24;
  /** Buttons that are meant to be pressed again and again. */
  const REPEATING = "[data-repeats], .sf-stepper, .sf-map-buttons, .sb-map";
  /** An iPhone may report each half of a double tap as a first click. */
  const UNCOUNTED = CSS.supports("-webkit-touch-callout", "none");

  /** @type {MouseEvent | undefined} */
  let last;

  /** @param {MouseEvent} click */
  const isSecondHalf = (click) => {
    if (!last) return false;
    const gap = click.timeStamp - last.timeStamp;
    if (click.detail > 1) return gap < DOUBLE_TAP_MS;
    const away = Math.hypot(click.clientX - last.clientX, click.clientY - last.clientY);
    return UNCOUNTED && gap < UNCOUNTED_DOUBLE_TAP_MS && away < SAME_SPOT_PX;
  };

  addEventListener(
    "click",
    (click) => {
      if (!(click.target instanceof Element)) return;
      // NiceGUI aims a download at a new window, which WebKit blocks as a pop-up once the tap is over.
      click.target.closest("a[download]")?.removeAttribute("target");
      if (!click.detail) return;
      const button = click.target.closest("button, .q-btn, .q-item");
      // A second half would give its command twice, or press whatever has taken the first button's place.
      if (button && !button.closest(REPEATING) && isSecondHalf(click)) {
        click.stopImmediatePropagation();
        click.preventDefault();
      } else last = click;
    },
    true,
  );
}
