import { readFileSync } from 'node:fs'

/** The TypeScript blocks of a Markdown file, each with the line that it starts on. */
export function snippetsOf(file: string): { line: number; code: string }[] {
  const text = readFileSync(file, 'utf8')
  return [...text.matchAll(/^```ts\r?\n(.*?)^```/gms)].map(({ 1: code, index }) => ({
    line: text.slice(0, index).split('\n').length,
    code,
  }))
}
