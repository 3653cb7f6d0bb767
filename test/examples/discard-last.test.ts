// No software rasteriser shows this fault, so the text is read. The recipes' test reads the engines' whole shaders.
import { readdirSync, readFileSync } from 'node:fs'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { snippetsOf } from '../../scripts/lib/snippets'
import { assertAtLeast } from '../support/assert'

/** What follows a call, up to the end of its function or of the string that it is in. */
const AFTER_DISCARD = /occlusionDiscard\([^;]*;([^}'`]*)/g
const HARMLESS = /\/\/.*|#endif|return \w+;|\s/g

const filesIn = (folder, ending) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => ending.test(file))
    .map((file) => `${folder}/${file}`)

test('every shader in the manual and the examples discards last', () => {
  const programs = [
    ...filesIn('docs', /\.md$/).flatMap((file) => snippetsOf(file).map(({ code }) => [file, code])),
    ...filesIn('examples', /\.tsx?$/).map((file) => [file, readFileSync(file, 'utf8')]),
  ]
  const rests = programs.flatMap(([file, code]) =>
    [...code.matchAll(AFTER_DISCARD)].map(([, rest]) => ({ file, rest: rest.replace(HARMLESS, '') })),
  )
  assertAtLeast(rests.length, 6, 'the calls found')
  assert.equal(
    rests.filter(({ rest }) => rest),
    [],
  )
})

test.run()
