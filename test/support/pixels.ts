// Frames are { width, height, data }, RGBA with the bottom row first, as GL reads them.

export function readFrame(gl, width = gl.drawingBufferWidth, height = gl.drawingBufferHeight) {
  const data = new Uint8Array(width * height * 4)
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data)
  return { width, height, data }
}

/** Every pixel, with its centre as a share of the frame from the top left. */
export const pixelsOf = ({ width, height, data }) =>
  Array.from({ length: width * height }, (_, i) => ({
    i,
    x: ((i % width) + 0.5) / width,
    y: 1 - (Math.floor(i / width) + 0.5) / height,
    r: data[i * 4],
    g: data[i * 4 + 1],
    b: data[i * 4 + 2],
  }))

/** The pixels of `a` that differ in `b`. */
export const changed = (a, b, tolerance = 1) =>
  pixelsOf(a).filter(({ i }) =>
    [0, 1, 2].some((channel) => Math.abs(a.data[i * 4 + channel] - b.data[i * 4 + channel]) > tolerance),
  )

/** Tests paint each thing in a pure colour, so the channels that are lit say what a pixel shows. */
export const hue = ({ r, g, b }) => (r > 8 ? 'r' : '') + (g > 8 ? 'g' : '') + (b > 8 ? 'b' : '')
export const hues = (frame) => pixelsOf(frame).map(hue)
export const countOf = (frame, name) => hues(frame).filter((each) => each === name).length

export function countHueChanges(a, b) {
  const other = hues(b)
  return hues(a).filter((name, i) => name !== other[i]).length
}

/** The centre as a share of the frame, and the size in pixels, of the rectangle around some pixels. */
export function extentOf(pixels, { width, height }) {
  const range = (axis) =>
    pixels.reduce(([min, max], pixel) => [Math.min(min, pixel[axis]), Math.max(max, pixel[axis])], [1, 0])
  const [[left, right], [top, bottom]] = [range('x'), range('y')]
  return {
    centre: [(left + right) / 2, (top + bottom) / 2],
    size: [(right - left) * width + 1, (bottom - top) * height + 1],
  }
}
