import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { type Browser, chromium } from 'playwright-core'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe']
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/opt/google/chrome/chrome',
  '/snap/bin/chromium',
  ...['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'].map((name) =>
    join(process.env[name] ?? '', 'Google/Chrome/Application/chrome.exe'),
  ),
]
const QUIET = [
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
]
const SOFTWARE = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader']
const HARDWARE = ['--enable-gpu', '--ignore-gpu-blocklist']
/** Without the last of these, drawing to a canvas loses the device. */
const SOFTWARE_WEBGPU = ['--enable-unsafe-webgpu', '--enable-features=Vulkan', '--use-vulkan=swiftshader']

/** What draws WebGL, by the value of `BROWSER_GL`. */
const GL_BACK_ENDS: Record<string, string[]> = {
  swiftshader: SOFTWARE,
  // Like a phone, and unlike SwiftShader, it computes `mediump` in half precision. It needs a display: use xvfb-run.
  mesa: ['--use-angle=gles-egl', ...HARDWARE],
}

export const NO_BROWSER =
  'No Chrome or Chromium was found. Install one (on Debian: apt-get install chromium), or set CHROME_PATH to its executable.'

/** `CHROME_PATH`, when set, is the only place tried. */
export function findBrowser(): string | undefined {
  const { CHROME_PATH, PATH = '' } = process.env
  const onPath = PATH.split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)))
  return (CHROME_PATH ? [CHROME_PATH] : [...onPath, ...USUAL_PLACES]).find((path) => existsSync(path))
}

function softwareFlags(): string[] {
  const { BROWSER_GL = 'swiftshader', DISPLAY } = process.env
  if (!Object.hasOwn(GL_BACK_ENDS, BROWSER_GL))
    throw new Error(`BROWSER_GL must be ${Object.keys(GL_BACK_ENDS).join(' or ')}, but is '${BROWSER_GL}'.`)
  if (BROWSER_GL === 'mesa' && !DISPLAY) throw new Error('BROWSER_GL=mesa needs a display. Run it under `xvfb-run -a`.')
  return GL_BACK_ENDS[BROWSER_GL]
}

/**
 * Draws in software unless told otherwise, so that frames repeat byte for byte on any machine. With `webgpu`, a page
 * from 127.0.0.1 has WebGPU too, and SwiftShader draws everything.
 */
export function launchBrowser({ gpu = false, webgpu = false } = {}): Promise<Browser> {
  const executablePath = findBrowser()
  if (!executablePath) throw new Error(NO_BROWSER)
  const flags = gpu ? HARDWARE : webgpu ? [...SOFTWARE, ...SOFTWARE_WEBGPU] : softwareFlags()
  return chromium.launch({ executablePath, args: [...QUIET, ...flags] })
}
