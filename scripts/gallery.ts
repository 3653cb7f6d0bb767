// Makes the pictures in docs/images from the examples.
// Usage: npm run gallery -- [NAME ...], where no name means all of them.
import { mkdirSync, writeFileSync } from 'node:fs'
import { PNG } from 'pngjs'
import { launchBrowser } from './lib/browser'
import { encodeGif } from './lib/gif'
import { serveSite, siteOptions } from './lib/site'

const [WIDTH, HEIGHT] = [720, 405]
const QUALITY = 84
const MOST_ANIMATION_BYTES = 2_000_000
const [ANIMATION_SECONDS, FRAME_SECONDS] = [13.5, 6 / 60]

const BEHIND_A_WALL = 'at=25,37.3&distance=15&yaw=24&keepHeight=0.25&silhouettes=false'
const FRONT = `${BEHIND_A_WALL}&technique=front-only`
const WIDE_RIM = `${FRONT}&softness=0.45`
const PICTURES = {
  three: 'three/?at=0.4,3.1,-1.2',
  off: `?${BEHIND_A_WALL}&technique=off`,
  sphere: `?${BEHIND_A_WALL}&technique=sphere`,
  classic: `?${BEHIND_A_WALL}&technique=classic`,
  'front-only': `?${FRONT}`,
  dither: `?${WIDE_RIM}&rim=dither`,
  noise: `?${WIDE_RIM}&rim=dither&pattern=noise`,
  coverage: `?${WIDE_RIM}&rim=coverage`,
  blend: `?${WIDE_RIM}&rim=blend`,
  ragged: `?${WIDE_RIM}&ragged=0.85&glow=%23ff7a20`,
  'min-opacity': `?${FRONT}&minOpacity=0.3&rim=blend`,
  roof: '?at=40,32&distance=18&yaw=24&technique=front-only',
  fade: '?at=7,32&rim=blend&technique=front-only',
  crowd: '?at=24,32&crowd=120&distance=30&technique=front-only',
  split: `?${BEHIND_A_WALL}&split`,
  gate: '?at=41,35.3&distance=15&debug&yaw=35&technique=front-only',
  'seen-space': '?at=42,33&distance=24&debug&technique=seen',
  'room-outline': '?at=42,33&distance=24&debug',
}

const site = await serveSite(siteOptions())
const browser = await launchBrowser()
const page = await browser.newPage({ viewport: { width: WIDTH, height: HEIGHT } })
// Drawing in software is slow.
page.setDefaultTimeout(120_000)

/** Of all that lies over the picture, only the debug view's legend stays, and the minimap if it is wanted. */
async function open(path: string, width = WIDTH, height = HEIGHT, { withMinimap = false } = {}): Promise<void> {
  await page.setViewportSize({ width, height })
  await page.goto(`${site.address}${path}&manual`)
  await page.addStyleTag({
    content: `nav, .lil-gui, footer > :not(#legend), footer:not(:has(#legend:not([hidden])))
      ${withMinimap ? '' : ', #minimap'} { display: none !important }`,
  })
  await page.waitForFunction('window.example')
}

async function photograph(seconds: number, type: 'jpeg' | 'png' = 'jpeg'): Promise<Buffer> {
  await page.evaluate(`example.advance(${seconds})`)
  return page.screenshot(type === 'png' ? {} : { type, quality: QUALITY })
}

/** Four cuts in the inn's taproom, two by two. */
async function compareCuts(): Promise<Buffer> {
  const [width, height] = [600, 400]
  let html = '<body style="margin: 0; display: flex; flex-wrap: wrap; gap: 6px">'
  for (const cut of ['room', 'storey', 'seen', 'front']) {
    await open(`three/?cut=${cut}&silhouettes=false&at=-1.6,0,0.2`, width, height)
    html += `<div style="width: ${width}px; height: ${height}px; font: 20px monospace; color: white;
      background: url(data:image/png;base64,${(await photograph(1.5, 'png')).toString('base64')})">
      <div style="float: left; margin: 10px; padding: 5px 12px; border-radius: 6px; background: #090a10d0">cut: '${cut}'</div></div>`
  }
  await page.goto('about:blank')
  await page.setViewportSize({ width: 2 * width + 6, height: 2 * height + 6 })
  await page.setContent(html)
  return page.screenshot({ type: 'jpeg', quality: QUALITY })
}

/** The hero walks in, through the kitchen and upstairs. The camera stands still, which keeps the file small. */
async function recordInn(): Promise<Uint8Array> {
  const [width, height] = [640, 360]
  await open('three/?', width, height)
  await page.evaluate(
    'example.camera.followRate = 0; example.camera.aim.set(-0.6, 0, 2.2); example.camera.orbit.radius = 30',
  )
  const frames: Uint8Array[] = []
  while (frames.length < ANIMATION_SECONDS / FRAME_SECONDS)
    frames.push(new Uint8Array(PNG.sync.read(await photograph(FRAME_SECONDS, 'png')).data))
  const animation = encodeGif(frames, width, height, FRAME_SECONDS)
  if (animation.length > MOST_ANIMATION_BYTES) throw new Error(`The animation has ${animation.length} bytes.`)
  return animation
}

const makers: Record<string, () => Promise<Uint8Array>> = {
  'cuts.jpg': compareCuts,
  'room.jpg': () => open('?distance=22', WIDTH, HEIGHT, { withMinimap: true }).then(() => photograph(9)),
  'actors.jpg': () => open('react/?').then(() => photograph(9.6)),
  'inn.gif': recordInn,
}
for (const [name, path] of Object.entries(PICTURES))
  makers[`${name}.jpg`] = () => open(path).then(() => photograph(1.5))

try {
  mkdirSync('docs/images', { recursive: true })
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(makers)) {
    if (!Object.hasOwn(makers, name))
      throw new Error(`There is no picture ${name}. Choose from ${Object.keys(makers).join(', ')}.`)
    writeFileSync(`docs/images/${name}`, await makers[name]())
  }
} finally {
  await browser.close()
  await site.stop()
}
