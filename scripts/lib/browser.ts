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

export const NO_BROWSER =
  'No Chrome or Chromium was found. Install one (on Debian: apt-get install chromium), or set CHROME_PATH to its executable.'

/** `CHROME_PATH`, when set, is the only place tried. */
export function findBrowser(): string | undefined {
  const { CHROME_PATH, PATH = '' } = process.env
  const onPath = PATH.split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)))
  return (CHROME_PATH ? [CHROME_PATH] : [...onPath, ...USUAL_PLACES]).find((path) => existsSync(path))
}

/** Draws in software unless told otherwise, so that frames repeat byte for byte on any machine. */
export function launchBrowser({ gpu = false } = {}): Promise<Browser> {
  const executablePath = findBrowser()
  if (!executablePath) throw new Error(NO_BROWSER)
  return chromium.launch({ executablePath, args: [...QUIET, ...(gpu ? HARDWARE : SOFTWARE)] })
}
