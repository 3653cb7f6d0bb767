// three draws the opaque objects of one material by depth, so those that a cut reaches come in turn with the others, and
// each change of program costs several draws' time. Here they go to the end of their material's run. Nothing else moves.
import type { RenderItem } from 'three'

const held: RenderItem[] = []

const isSameRun = (a: RenderItem, b: RenderItem | undefined) =>
  a.material === b?.material && a.renderOrder === b.renderOrder && a.groupOrder === b.groupOrder

/** `maskedIds` holds the `id` of each object that goes last. Those of them that `isRemoved` accepts are left out. */
export function drawMaskedLast(
  items: RenderItem[],
  maskedIds: ReadonlySet<number>,
  isRemoved: (item: RenderItem) => boolean,
): void {
  let to = 0
  for (let from = 0; from < items.length; from++) {
    const item = items[from]
    if (!maskedIds.has(item.id)) items[to++] = item
    else if (!isRemoved(item)) held.push(item)
    if (held.length === 0 || isSameRun(item, items[from + 1])) continue
    for (const each of held) items[to++] = each
    held.length = 0
  }
  items.length = to
}
