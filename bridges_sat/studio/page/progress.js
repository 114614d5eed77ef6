// How far the loading of the engine has come. It needs no board, so it can show before there is
// one.

/** `fraction` is from 0 to 1, or left out where it is not known. With no `text`, loading is
 * over. */
export function showProgress(text, fraction) {
  for (const line of document.querySelectorAll(".loading")) {
    const [words, bar] = line.children;
    line.hidden = !text;
    words.textContent = text ?? "";
    if (Number.isFinite(fraction)) bar.value = fraction;
    else bar.removeAttribute("value");
  }
}
