import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { IdList } from '../../src/spatial/arrays'
import { containsBounds } from '../../src/spatial/bounds'
import { measurePoints, readSource } from '../../src/spatial/mesh-source'
import { Shaft } from '../../src/spatial/rays'
import { asLeaf, firstSlot, isLeaf, NO_SLOT, Tree } from '../../src/spatial/tree'
import { buildTree } from '../../src/spatial/tree-build'
import { insertItem, moveItem, removeItem } from '../../src/spatial/tree-edit'
import { findInShaft } from '../../src/spatial/tree-query'
import { Triangles } from '../../src/spatial/triangles'
import { assertAtMost } from '../support/assert'
import { createDice } from '../support/random'

const cubeAt = ([x, y, z], size = 1) => Float32Array.of(x, y, z, x + size, y + size, z + size)

/** Checks every link and every bounds, and returns the depth. */
function validate(tree, boundsByItem) {
  const seen = []
  const visit = (node, parentSlot) => {
    assert.is(tree.parentSlots[node], parentSlot)
    let depth = 0
    for (let slot = firstSlot(node); slot < firstSlot(node) + tree.childCounts[node]; slot++) {
      const child = tree.children[slot]
      if (parentSlot !== NO_SLOT) assert.ok(containsBounds(tree.bounds, parentSlot * 6, tree.bounds, slot * 6))
      if (isLeaf(child)) {
        seen.push(asLeaf(child))
        assert.is(tree.itemSlots[asLeaf(child)], slot)
        assert.ok(containsBounds(tree.bounds, slot * 6, boundsByItem.get(asLeaf(child)), 0))
      } else depth = Math.max(depth, visit(child, slot))
    }
    return depth + 1
  }
  const depth = visit(tree.root, NO_SLOT)
  assert.equal(seen.sort(), [...boundsByItem.keys()].sort())
  assert.is(tree.itemCount, seen.length)
  return depth
}

function built(allBounds, capacity = allBounds.length) {
  const tree = new Tree(capacity)
  buildTree(tree, Int32Array.from(allBounds.keys()), Float32Array.from(allBounds.flatMap((bounds) => [...bounds])), 64)
  return [tree, new Map(allBounds.entries())]
}

test('a tree stays sound through random adds, moves and removals', () => {
  for (let seed = 1; seed <= 10; seed++) {
    const dice = createDice(seed)
    const anywhere = () => cubeAt(dice.vector(-30, 30), dice.next() < 0.02 ? 50 : dice.between(0, 3))
    const [tree, items] = built(Array.from({ length: seed * 25 - 25 }, anywhere), 300)
    for (let step = 0; step < 2000; step++) {
      const item = Math.floor(dice.next() * 300)
      if (items.has(item) && dice.next() < 0.5) {
        removeItem(tree, item)
        items.delete(item)
      } else {
        const bounds = items.has(item) && dice.next() < 0.7 ? items.get(item).map((value) => value + 0.3) : anywhere()
        ;(items.has(item) ? moveItem : insertItem)(tree, item, bounds)
        items.set(item, bounds)
      }
      if (step % 100 === 0) validate(tree, items)
    }
    for (const item of items.keys()) removeItem(tree, item)
    assert.is(validate(tree, new Map()), 1)
  }
})

test('a level that streams in along a line keeps a shallow tree', () => {
  const [tree, items] = built([], 2000)
  for (let step = 0; step < 40_000; step++) {
    const item = step % 2000
    if (items.has(item)) removeItem(tree, item)
    items.set(item, cubeAt([step >> 3, 0, step & 7]))
    insertItem(tree, item, items.get(item))
  }
  assertAtMost(validate(tree, items), 12, 'depth')
})

test('items that coincide, or lie in a line with no area, build a shallow tree', () => {
  for (const place of [() => cubeAt([1, 2, 3]), (_, i) => cubeAt([i, 0, 0], 0)]) {
    assertAtMost(validate(...built(Array.from({ length: 5000 }, place))), 10, 'depth')
  }
})

test('a tree that is built quickly is sound, shallow and finds its triangles, however they lie', () => {
  const dice = createDice(2)
  const layouts = [() => dice.vector(-30, 30), () => [1, 2, 3], (_, i) => (i ? dice.vector(0, 9) : [1e5, 0, 0])]
  for (const count of [0, 1, 5, 65, 6000]) {
    for (const place of layouts) {
      const places = Array.from({ length: count }, place)
      const positions = places.flatMap(([x, y, z]) => [x, y, z, x + 0.1, y, z, x, y + 0.1, z + 0.1])
      const { tree, corners, leafStarts } = new Triangles(readSource({ positions }, new Float64Array(3)), true)
      const leaves = [...leafStarts.subarray(1)].map((end, leaf) =>
        measurePoints(corners.subarray(leafStarts[leaf] * 9, end * 9)),
      )
      assertAtMost(validate(tree, new Map(leaves.entries())), 10, 'depth')
      const [found, shaft] = [new IdList(), new Shaft()]
      for (const corner of places.slice(0, 20).map((point) => point.map(Math.fround))) {
        shaft.origin.set(corner)
        findInShaft(found, tree, shaft)
        const inLeaf = (leaf) => corners.subarray(leafStarts[leaf] * 9, leafStarts[leaf + 1] * 9).includes(corner[0])
        assert.ok(found.ids.subarray(0, found.count).some(inLeaf))
        if (place !== layouts[1]) assertAtMost(found.count, 15, 'leaves at one point')
      }
    }
  }
})

test('a shaft finds the cells that it passes and no others', () => {
  const [tree] = built(Array.from({ length: 10_000 }, (_, i) => cubeAt([i % 100, 0, Math.floor(i / 100)])))
  const shaft = new Shaft()
  shaft.origin.set([10.5, 0.5, 20.5])
  shaft.direction.set([-1, 0, 0])
  shaft.halfSize.set([0.1, 0.1, 0.1])
  shaft.reach = 2
  const found = new IdList()
  findInShaft(found, tree, shaft)
  assert.equal([...found.ids.subarray(0, found.count)].sort(), [2008, 2009, 2010])
})

test.run()
