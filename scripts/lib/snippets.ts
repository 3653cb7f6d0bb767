import { readFileSync } from 'node:fs'

/** The TypeScript blocks of a Markdown file, each with the line that it starts on. `language` is ts or tsx. */
export function snippetsOf(file: string): { line: number; language: string; code: string }[] {
  const text = readFileSync(file, 'utf8')
  return [...text.matchAll(/^```(tsx?)\r?\n(.*?)^```/gms)].map(({ 1: language, 2: code, index }) => ({
    line: text.slice(0, index).split('\n').length,
    language,
    code,
  }))
}
