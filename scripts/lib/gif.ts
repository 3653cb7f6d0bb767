import gifenc from 'gifenc'

/** A pixel that changes less than this is left as it was, which is what keeps an animation small. */
const LEAST_CHANGE = 22

/** `frames` are RGBA. */
export function encodeGif(frames: Uint8Array[], width: number, height: number, frameSeconds: number): Uint8Array {
  const palette = gifenc.quantize(new Uint8Array(Buffer.concat(frames.filter((_, i) => i % 15 === 0))), 255)
  const unchanged = palette.length
  const gif = gifenc.GIFEncoder()
  const shown = new Int16Array(frames[0].length).fill(-255)
  frames.forEach((frame, i) => {
    const indices = gifenc.applyPalette(frame, palette).map((index, pixel) => {
      const channels = [0, 1, 2].map((channel) => pixel * 4 + channel)
      if (channels.reduce((sum, at) => sum + Math.abs(frame[at] - shown[at]), 0) < LEAST_CHANGE) return unchanged
      for (const at of channels) shown[at] = frame[at]
      return index
    })
    const options = { delay: frameSeconds * 1000, transparent: true, transparentIndex: unchanged, dispose: 1 }
    gif.writeFrame(indices, width, height, i === 0 ? { ...options, palette: [...palette, [0, 0, 0]] } : options)
  })
  gif.finish()
  return gif.bytes()
}
