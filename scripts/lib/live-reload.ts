// Runs in each page under `npm start`, and reloads it when its source changes.
//
// A browser keeps only six connections to a server, and a stream of changes holds one for good. So the one tab that has
// the lock listens, and tells the others.
function reloadOnChange(): void {
  const tabs = new BroadcastChannel('live-reload')
  tabs.addEventListener('message', () => location.reload())
  navigator.locks.request('live-reload', async () => {
    await new Promise((resolve) => new EventSource('/esbuild').addEventListener('change', resolve))
    tabs.postMessage('change')
    location.reload()
  })
}

// It is put into workers too, which have no page to reload.
if ('document' in globalThis) reloadOnChange()

export {}
