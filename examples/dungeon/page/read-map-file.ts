import type { Grid } from '../level/grid'
import { checkMapSize, parseMap } from '../level/parse-map'

/** The likeliest map among files that were dropped together. A benchmark's `.map` often comes with a `.scen`. */
export const findMapFile = (files: File[]) =>
  files.find(({ name }) => /\.map$/i.test(name)) ?? files.find(({ name }) => /\.txt$/i.test(name)) ?? files[0]

export async function readMapFile(file: File): Promise<Grid> {
  checkMapSize(file.size)
  const text = await new Promise<string>((resolve, reject) => {
    // Unlike `file.text()`, this honours the byte-order mark of UTF-16.
    const reader = new FileReader()
    reader.onload = () => resolve(reader.result as string)
    reader.onerror = () => reject(reader.error)
    reader.readAsText(file)
  })
  return parseMap(text)
}
