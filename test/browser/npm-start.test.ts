// Runs the README's first command in a copy of the project, so that a source file can be changed.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync, cpSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import * as assert from 'uvu/assert'
import { browserSuite } from '../support/browser'

/** A browser keeps this many connections to a server, for all of its tabs together. */
const CONNECTIONS = 6

const test = browserSuite()

async function addressPrintedBy(server) {
  let printed = ''
  for await (const text of server.stdout.iterator({ destroyOnReturn: false })) {
    const [address] = /http:\S+(?=\n)/.exec((printed += text)) ?? []
    if (address) return address
  }
  throw new Error(`npm start ended without an address:\n${printed}`)
}

test.before(async (context) => {
  const folder = (context.folder = mkdtempSync(join(tmpdir(), 'start-')))
  for (const path of ['examples', 'scripts', 'src', 'package.json', 'tsconfig.json'])
    cpSync(path, join(folder, path), { recursive: true })
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'), 'junction')
  context.server = spawn('npm', ['start', '--', '--port', '0'], {
    cwd: folder,
    env: { ...process.env, TSX_TSCONFIG_PATH: undefined },
    stdio: ['ignore', 'pipe', 'inherit'],
    // In a process group of its own, so that npm and all that it starts end together.
    detached: true,
  })
  context.address = await addressPrintedBy(context.server)
  context.tabs = await context.page
    .context()
    .browser()
    .newContext({ viewport: { width: 640, height: 360 } })
  context.tabs.setDefaultTimeout(60_000)
  // The pages need not draw, which would starve the server.
  await context.tabs.addInitScript('globalThis.requestAnimationFrame = () => 0')
})

test.after(async ({ tabs, server, folder }) => {
  await tabs?.close()
  process.kill(-server.pid)
  await once(server, 'close')
  rmSync(folder, { recursive: true })
})

const waitFor = (tab, expression) => tab.waitForFunction(expression, undefined, { polling: 100 })

async function openTab({ tabs, address }, path) {
  const tab = await tabs.newPage()
  await tab.goto(address + path)
  await waitFor(tab, 'window.example')
  return tab
}

test('under npm start, a page loads again, and a link leads on to the next', async (context) => {
  const tab = await openTab(context, '')
  await tab.reload()
  await waitFor(tab, 'window.example')
  await tab.dispatchEvent('nav a[href="react/"]', 'click')
  await waitFor(tab, 'location.pathname === "/react/" && window.example')
  assert.match(await tab.title(), 'React')
  await tab.close()
})

test('under npm start, many tabs load, and a change of source reloads each that is still open', async (context) => {
  const open = () => openTab(context, 'custom-shader/')
  const tabs = await Promise.all(Array.from({ length: CONNECTIONS }, open))
  tabs.push(await open())
  for (const tab of tabs.splice(0, tabs.length - 2)) await tab.close()
  appendFileSync(join(context.folder, 'examples/custom-shader/main.ts'), "document.title = 'Changed'\n")
  for (const tab of tabs) await waitFor(tab, 'document.title === "Changed"')
  assert.equal(await Promise.all(tabs.map((tab) => tab.title())), ['Changed', 'Changed'])
})

test.run()
