// Makes every picture in docs/images from the examples.
import gifenc from 'gifenc'
import { mkdirSync, writeFileSync } from 'node:fs'
import { PNG } from 'pngjs'
import { launchBrowser } from './lib/browser'
import { serveSite, siteOptions } from './lib/site'

const [WIDTH, HEIGHT] = [720, 405]
const MOST_ANIMATION_BYTES = 2_000_000
const FRAME_SECONDS = 1 / 15
/** A pixel that changes less than this is left as it was, which is what keeps the animation small. */
const LEAST_CHANGE = 22

const BEHIND_A_WALL = 'at=25,37.3&distance=15'
const WIDE_RIM = `${BEHIND_A_WALL}&softness=0.45`
const PICTURES = {
  off: `?${BEHIND_A_WALL}&technique=off`,
  sphere: `?${BEHIND_A_WALL}&technique=sphere`,
  classic: `?${BEHIND_A_WALL}&technique=classic`,
  'front-only': `?${BEHIND_A_WALL}`,
  dither: `?${WIDE_RIM}`,
  noise: `?${WIDE_RIM}&pattern=noise`,
  coverage: `?${WIDE_RIM}&rim=coverage`,
  blend: `?${WIDE_RIM}&rim=blend`,
  ragged: `?${WIDE_RIM}&ragged=0.85&glow=%23ff7a20`,
  'min-opacity': `?${BEHIND_A_WALL}&minOpacity=0.3&rim=blend`,
  roof: '?at=40,32&distance=18',
  fade: '?at=7,32&rim=blend',
  crowd: '?at=24,32&crowd=120&distance=30',
  split: `?${BEHIND_A_WALL}&split`,
  gate: '?at=41,35.3&distance=15&debug&yaw=35',
  three: 'three/?',
}

const site = await serveSite(siteOptions())
const browser = await launchBrowser()
const page = await browser.newPage({ viewport: { width: WIDTH, height: HEIGHT } })

async function open(path: string): Promise<void> {
  await page.goto(`${site.address}${path}&manual`)
  await page.addStyleTag({ content: 'nav, footer, .lil-gui { display: none !important }' })
  await page.waitForFunction('window.example')
}

/** The hero walks a round, in and out of cover, before a camera that stands still. */
async function recordAnimation(): Promise<Uint8Array> {
  await open('?at=24.5,35&followRate=0&distance=17')
  const round = '[[21.5, 37.4], [29, 37.4], [28, 34], [24.5, 35]]'
  await page.evaluate(
    `example.getGame().hero.path = ${round}; example.advance(8); example.getGame().hero.path = ${round}`,
  )
  const frames: Uint8Array[] = []
  while (await page.evaluate(`example.advance(${FRAME_SECONDS}), example.getGame().hero.path.length`)) {
    frames.push(new Uint8Array(PNG.sync.read(await page.screenshot()).data))
  }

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
    const options = { delay: FRAME_SECONDS * 1000, transparent: true, transparentIndex: unchanged, dispose: 1 }
    gif.writeFrame(indices, WIDTH, HEIGHT, i === 0 ? { ...options, palette: [...palette, [0, 0, 0]] } : options)
  })
  gif.finish()
  return gif.bytes()
}

try {
  mkdirSync('docs/images', { recursive: true })
  for (const [name, path] of Object.entries(PICTURES)) {
    await open(path)
    await page.evaluate('example.advance(1.5)')
    await page.screenshot({ path: `docs/images/${name}.jpg`, quality: 88 })
  }
  const animation = await recordAnimation()
  if (animation.length > MOST_ANIMATION_BYTES) throw new Error(`The animation has ${animation.length} bytes.`)
  writeFileSync('docs/images/dungeon.gif', animation)
} finally {
  await browser.close()
  await site.stop()
}
