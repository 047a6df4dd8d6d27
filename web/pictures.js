// A chart on the page, as a file of its own.

const PAINT = [
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-width",
  "stroke-opacity",
  "stroke-dasharray",
  "stroke-linejoin",
  "paint-order",
  "font-size",
  "font-weight",
  "font-family",
  "text-anchor",
];

/**
 * A drawing that no longer needs the page's style sheet.
 * @param {Element} chart
 */
export function svg(chart) {
  const copy = /** @type {SVGSVGElement} */ (chart.cloneNode(true));
  const twins = [copy, ...copy.querySelectorAll("*")];
  [chart, ...chart.querySelectorAll("*")].forEach((part, at) => {
    const style = getComputedStyle(part);
    for (const name of PAINT) twins[at].setAttribute(name, style.getPropertyValue(name));
    twins[at].removeAttribute("href");
  });
  const { x, y, width, height } = copy.viewBox.baseVal;
  const frame = {
    viewBox: `${x - 8} ${y - 8} ${width + 16} ${height + 16}`,
    width: width + 16,
    height: height + 16,
  };
  for (const [name, value] of Object.entries(frame)) copy.setAttribute(name, String(value));
  copy.setAttribute(
    "style",
    `background:${getComputedStyle(chart.closest(".card") ?? chart).backgroundColor}`,
  );
  copy.querySelector("style")?.remove();
  copy.removeAttribute("aria-hidden");
  return new XMLSerializer().serializeToString(copy);
}

/**
 * @param {Element} chart
 * @returns {Promise<Blob>}
 */
export async function png(chart) {
  const image = Object.assign(new Image(), {
    src: `data:image/svg+xml,${encodeURIComponent(svg(chart))}`,
  });
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), {
    width: 2 * image.width,
    height: 2 * image.height,
  });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject())),
  );
}
