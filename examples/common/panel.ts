import GUI from 'lil-gui'

/** On a phone, upright or on its side, an open panel would cover the character. */
const SMALL_SCREEN = '(max-width: 700px), (max-height: 500px)'

export function createGui(): GUI {
  const gui = new GUI({ title: 'See through walls', width: 245 })
  return matchMedia(SMALL_SCREEN).matches ? gui.close() : gui
}

/** Opens files. `superseded` is aborted when others come, so that a slow file cannot replace a later one. */
export type FileOpener = (files: File[], superseded: AbortSignal) => void

/** Takes files that are dropped on the page, and, since a phone cannot drop, files chosen with a button. */
export function acceptFiles(gui: GUI, label: string, open: FileOpener): void {
  let latest: AbortController | undefined
  const handle = (files: File[]) => {
    latest?.abort()
    latest = new AbortController()
    open(files, latest.signal)
  }
  addEventListener('dragover', (event) => event.preventDefault())
  addEventListener('drop', (event) => {
    event.preventDefault()
    if (event.dataTransfer?.files.length) handle([...event.dataTransfer.files])
  })

  const chooser = Object.assign(document.createElement('input'), { type: 'file', multiple: true, hidden: true })
  chooser.addEventListener('change', () => {
    if (chooser.files?.length) handle([...chooser.files])
    // Or choosing the same file again would be no change.
    chooser.value = ''
  })
  document.body.append(chooser)
  gui.add({ choose: () => chooser.click() }, 'choose').name(label)
}
