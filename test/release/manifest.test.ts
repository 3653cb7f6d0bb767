import { readFileSync } from 'node:fs'
import { test } from 'uvu'
import * as assert from 'uvu/assert'

const { name, version, dependencies, peerDependencies, devDependencies } = JSON.parse(
  readFileSync('package.json', 'utf8'),
)

test("the peer range ends with the fiber that the tests run on, since the order of a frame rests on fiber's insides", () => {
  const tested = /\d+/.exec(devDependencies['@react-three/fiber'])
  assert.is(peerDependencies['@react-three/fiber'].split(' || ').at(-1), `^${tested}.0.0`)
})

test('bitecs is no peer, so that a game on another version of it can install the package', () => {
  assert.equal(['bitecs' in dependencies, 'bitecs' in peerDependencies], [true, false])
})

test('the README installs the file that npm pack makes', () => {
  const files = readFileSync('README.md', 'utf8').match(/[\w.-]+\.tgz/g)
  assert.equal([...new Set(files)], [`${name}-${version}.tgz`])
})

test.run()
