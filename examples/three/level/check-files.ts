// three's loader meets a short or missing file with an error about typed arrays. These checks name the file instead.

const GLB_MAGIC = 0x46546c67
/** The file's own 12 bytes, and 8 for its first chunk, which is the JSON. */
const GLB_HEADER = 20

interface Manifest {
  asset?: { version?: unknown }
  buffers?: { uri?: string; byteLength: number }[]
  images?: { uri?: string; byteLength?: undefined }[]
}

/** Exporters do not all escape a name, so a % that starts no escape stands for itself. */
function fileNameOf(uri: string): string {
  const decoded = new URLSearchParams(`name=${uri.replace(/[+&]/g, encodeURIComponent)}`).get('name')!
  return decoded.split(/[/\\]/).at(-1)!
}

/** The file that a model means by an address, in whichever folder and letter case. */
export function findFile(files: File[], uri: string): File | undefined {
  const wanted = fileNameOf(uri)
  const isAlike = ({ name }: File) => name.localeCompare(wanted, 'en', { sensitivity: 'accent' }) === 0
  return files.find(({ name }) => name === wanted) ?? files.find(isAlike)
}

export function findModel(files: File[]): File {
  const model = files.find(({ name }) => /\.(gltf|glb)$/i.test(name))
  if (model) return model
  const hint = /\.(map|txt)$/i.test(files[0].name) ? ' A text map goes on the Dungeon page.' : ''
  throw new Error(`${files[0].name} is no glTF level. Choose a .glb, or a .gltf with its other files.${hint}`)
}

export async function checkModel(model: File, files: File[]): Promise<void> {
  const { buffers = [], images = [] } = await readManifest(model)
  for (const { uri, byteLength = 1 } of [...buffers, ...images]) {
    if (!uri || uri.startsWith('data:')) continue
    const file = findFile(files, uri)
    if (!file) throw new Error(`${model.name} needs ${fileNameOf(uri)}. Drop them together.`)
    checkLength(file, byteLength)
  }
}

function checkLength({ name, size }: File, least: number): void {
  if (size === 0) throw new Error(`${name} is empty.`)
  if (size < least) throw new Error(`${name} is cut short: it has ${size} bytes, and needs at least ${least}.`)
}

const isListOfFiles = (list: unknown) =>
  Array.isArray(list) && list.every((entry) => entry instanceof Object && typeof (entry.uri ?? '') === 'string')

async function readManifest(model: File): Promise<Manifest> {
  checkLength(model, 1)
  const header = new DataView(await model.slice(0, GLB_HEADER).arrayBuffer())
  let json: Blob = model
  if (header.byteLength >= 4 && header.getUint32(0, true) === GLB_MAGIC) {
    checkLength(model, header.byteLength < GLB_HEADER ? GLB_HEADER : header.getUint32(8, true))
    json = model.slice(GLB_HEADER, GLB_HEADER + header.getUint32(12, true))
  }
  const manifest: Manifest | null = await new Response(json).json().catch(() => null)
  if (!manifest?.asset) throw new Error(`${model.name} is cut short, or is no glTF file.`)
  const version = String(manifest.asset.version ?? '1.0')
  if (!/^2\b/.test(version))
    throw new Error(`${model.name} is glTF ${version}, and only glTF 2 can be read. Export it again as glTF 2.0.`)
  if (![manifest.buffers ?? [], manifest.images ?? []].every(isListOfFiles))
    throw new Error(`${model.name} is damaged: its list of buffers or of images is not as glTF 2.0 has it.`)
  return manifest
}
