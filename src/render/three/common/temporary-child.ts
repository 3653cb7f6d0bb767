import type { Object3D } from 'three'

/** Puts a group among a scene's children for one render. It avoids `add`, whose events the game may listen to. */
export class TemporaryChild {
  private parent: Object3D | undefined

  constructor(private readonly group: Object3D) {}

  attachTo(parent: Object3D): void {
    this.detach()
    ;(this.parent = parent).children.push(this.group)
  }

  detach(): void {
    const children = this.parent?.children
    const at = children?.lastIndexOf(this.group) ?? -1
    if (at >= 0) children!.copyWithin(at, at + 1).pop()
    this.parent = undefined
  }
}
