// The operations of `twins/imaging.py`. numpy and OpenCV have a memory each, so arrays are copied.

let cv;
let boxes;

export async function loadOpenCV(source) {
  (0, eval)(source);
  cv = await globalThis.cv;
}

/** Left, top, width, height and area, as the last `components` or `contours` found them. */
export const lastBoxes = () => boxes;

/** Call `use` with the bytes of a numpy array, which stay in Python's memory. */
export function withBytes(array, use) {
  const buffer = array.getBuffer("u8");
  try {
    return use(buffer.data, buffer);
  } finally {
    buffer.release();
  }
}

const matOf = (array) =>
  withBytes(array, (bytes, { shape: [rows, columns, channels = 1], format }) => {
    const depth = { B: "8U", f: "32F", d: "64F" }[format];
    const mat = new cv.Mat(rows, columns, cv[`CV_${depth}C${channels}`]);
    mat.data.set(bytes);
    return mat;
  });

const size = (height, width) => new cv.Size(width, height);

/** Fill the numpy array `out`. */
export function opencv(name, out, ...inputs) {
  const owned = [];
  const own = (object) => (owned.push(object), object);
  const result = own(new cv.Mat());
  const copyOut = (index = 0) =>
    withBytes(out, (bytes) => bytes.set(result.data, index * result.data.length));
  const window = (height, width) => own(cv.Mat.ones(height, width, cv.CV_8U));

  const operations = {
    gray: (picture) => cv.cvtColor(picture, result, cv.COLOR_RGB2GRAY),
    resized(picture, height, width) {
      const method = height < picture.rows ? cv.INTER_AREA : cv.INTER_LINEAR;
      cv.resize(picture, result, size(height, width), 0, 0, method);
    },
    dilated: (picture, height, width) => cv.dilate(picture, result, window(height, width)),
    eroded: (picture, height, width) => cv.erode(picture, result, window(height, width)),
    blurred: (picture, side) => cv.blur(picture, result, size(side, side)),
    sampled: (picture, x, y) =>
      cv.remap(picture, result, x, y, cv.INTER_LINEAR, cv.BORDER_REPLICATE),
    warped(picture, maps, side) {
      const map = own(new cv.Mat(2, 3, cv.CV_64F));
      const flags = cv.INTER_LINEAR | cv.WARP_INVERSE_MAP;
      for (let index = maps.rows - 1; index >= 0; index--) {
        map.data64F.set(maps.data64F.subarray(6 * index, 6 * index + 6));
        cv.warpAffine(picture, result, map, size(side, side), flags, cv.BORDER_REPLICATE);
        copyOut(index);
      }
    },
    components(mask) {
      const [stats, centres] = [own(new cv.Mat()), own(new cv.Mat())];
      cv.connectedComponentsWithStats(mask, result, stats, centres, 8, cv.CV_32S);
      boxes = stats.data32S.slice();
    },
    contours(mask, least) {
      const borders = own(new cv.MatVector());
      cv.findContours(mask, borders, own(new cv.Mat()), cv.RETR_LIST, cv.CHAIN_APPROX_SIMPLE);
      const found = [];
      for (let index = 0, count = borders.size(); index < count; index++) {
        const border = borders.get(index);
        const { x, y, width, height } = cv.boundingRect(border);
        if (Math.min(width, height) >= least) {
          found.push(x, y, width, height, cv.contourArea(border));
        }
        border.delete();
      }
      boxes = Int32Array.from(found);
    },
  };

  try {
    operations[name](...inputs.map((one) => (typeof one === "number" ? one : own(matOf(one)))));
    if (!result.empty()) copyOut();
  } finally {
    for (const object of owned) object.delete();
  }
}
