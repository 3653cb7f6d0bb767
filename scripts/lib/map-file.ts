import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { readFileSync, statSync } from 'node:fs'
import { checkMapSize } from '../../examples/dungeon/level/parse-map'

/** Decodes as the page's `FileReader` does, which Node lacks: by the byte-order mark, or else as UTF-8. */
export function readMapText(path: string): string {
  checkMapSize(statSync(path).size)
  return legacyHookDecode(readFileSync(path), 'utf-8')
}
