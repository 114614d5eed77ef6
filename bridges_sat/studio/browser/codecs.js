// Picture files to pixels and back, for `twins/decoding.py`. The limits are vision/decoding.py's.

import { withBytes } from "./opencv.js";

const PHOTO_PIXELS = 3_000_000;
const KEPT_PIXELS = 20_000_000;
const KEPT_SIDE = 16_000;
const BAND_ROWS = 256;
const UNREADABLE =
  "the picture is damaged or too large, or of a kind that this browser can’t open. " +
  "Try it as a JPEG or a PNG, or take a screenshot of it.";
const BLOCKED =
  "this browser hides or scrambles the pixels of pictures, to prevent fingerprinting. " +
  "Allow this site to use canvas data.";

let encodeJpeg, libheif;
let file = null;
let picture = null;

export function loadJpegEncoder(source) {
  // With no `module` it gives a plain Uint8Array, and needs no Buffer.
  encodeJpeg = new Function(`${source}; return encode;`)();
}

export async function loadHeifDecoder(source) {
  libheif = await new Function(`${source}; return libheif;`)()();
}

export const jpeg = (rgba) =>
  withBytes(rgba, (data, { shape: [height, width] }) => encodeJpeg({ data, width, height }, 80).data);

/** The picture that `decode` has made ready. If there is none, `bytes` is what to decode next. */
export function takePicture(bytes) {
  if (!picture) file = withBytes(bytes, (data) => data.slice());
  return picture;
}

/** Give a large buffer back now. A worker that is busy in Python seldom collects garbage. */
export const free = (buffer) => buffer?.transfer?.(0);

export function forgetPicture() {
  free(file?.buffer);
  free(picture?.pixels?.buffer);
  file = picture = null;
}

/** False if the HEIF decoder must be loaded first. Of the browsers, only Safari has its own. */
export async function decode() {
  const isJpeg = file[0] === 0xff && file[1] === 0xd8;
  const isHeif = /^ftyp(?!avi)/.test(String.fromCharCode(...file.subarray(4, 12)));
  const options = { imageOrientation: "from-image", colorSpaceConversion: "none" };
  let bitmap = await createImageBitmap(new Blob([file]), options).catch(() => null);
  if (!bitmap && isHeif && !libheif) return false;
  try {
    if (isHeif) bitmap ??= await heifBitmap();
    const count = halvings(bitmap, isJpeg || isHeif);
    picture = canReadCanvas() ? pixelsOf(bitmap, count) : { fault: BLOCKED };
  } catch {
    picture = { fault: UNREADABLE };
  }
  bitmap?.close();
  return true;
}

async function heifBitmap() {
  const decoder = new libheif.HeifDecoder();
  const images = decoder.decode(file);
  try {
    const image = images.find((one) => one.is_primary()) ?? images[0];
    const pixels = new ImageData(image.get_width(), image.get_height());
    return await createImageBitmap(await new Promise((done) => image.display(pixels, done)));
  } finally {
    images.forEach((image) => image.free());
    libheif.heif_context_free(decoder.decoder);
  }
}

const contextOf = (width, height) =>
  new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });

function canReadCanvas() {
  const context = contextOf(8, 8);
  context.fillRect(0, 0, 8, 8);
  const { data } = context.getImageData(0, 0, 8, 8);
  return data.every((value, index) => index % 4 === 3 || value < 8);
}

function halvings({ width, height }, isPhoto) {
  let count = 0;
  const pixels = (more = 0) => (width * height) / 4 ** (count + more);
  const isTooLarge = () =>
    pixels() > KEPT_PIXELS || Math.max(width, height) / 2 ** count > KEPT_SIDE;
  while (isTooLarge() || (isPhoto && count < 3 && pixels(1) >= PHOTO_PIXELS)) count++;
  return count;
}

/**
 * RGB, or RGBA if it has transparency. Halving averages four pixels in every browser, where a
 * larger step would skip some. It goes band by band, since a phone allows no large canvas.
 */
function pixelsOf(bitmap, count) {
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.ceil(side / 2 ** count));
  const scales = count ? Array.from({ length: count }, (_, step) => 2 ** (count - 1 - step)) : [1];
  const contexts = scales.map((scale) => contextOf(width * scale, BAND_ROWS * scale));
  const rgba = new Uint8Array(4 * width * height);
  for (let top = 0; top < height; top += BAND_ROWS) {
    for (const [step, context] of contexts.entries()) {
      const { canvas } = context;
      context.clearRect(0, 0, canvas.width, canvas.height);
      if (step) context.drawImage(contexts[step - 1].canvas, 0, 0, canvas.width, canvas.height);
      else context.drawImage(bitmap, 0, -top * scales[0], canvas.width, height * scales[0]);
    }
    const band = contexts.at(-1).getImageData(0, 0, width, Math.min(BAND_ROWS, height - top));
    rgba.set(band.data, 4 * width * top);
    free(band.data.buffer);
  }
  for (const { canvas } of contexts) canvas.width = 0;
  for (let index = 3; index < rgba.length; index += 4) {
    if (rgba[index] < 255) return { fault: "", width, height, channels: 4, pixels: rgba };
  }
  let end = 0;
  for (let index = 0; index < rgba.length; index++) if (index % 4 < 3) rgba[end++] = rgba[index];
  return { fault: "", width, height, channels: 3, pixels: rgba.subarray(0, end) };
}
