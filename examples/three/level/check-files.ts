// three's loader meets a short or missing file with an error about typed arrays. These checks name the file instead.

const GLB_MAGIC = 0x46546c67
/** The file's own 12 bytes, and 8 for its first chunk, which is the JSON. */
const GLB_HEADER = 20

interface Manifest {
  asset?: object
  buffers?: { uri?: string; byteLength: number }[]
  images?: { uri?: string; byteLength?: undefined }[]
}

export const fileNameOf = (uri: string) => decodeURIComponent(uri).split(/[/\\]/).at(-1)!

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
    const file = files.find(({ name }) => name === fileNameOf(uri))
    if (!file) throw new Error(`${model.name} needs ${fileNameOf(uri)}. Drop them together.`)
    checkLength(file, byteLength)
  }
}

function checkLength({ name, size }: File, least: number): void {
  if (size === 0) throw new Error(`${name} is empty.`)
  if (size < least) throw new Error(`${name} is cut short: it has ${size} bytes, and needs at least ${least}.`)
}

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
  return manifest
}
