import type { Object3D } from 'three'

/** Puts a group among a scene's children for one render. Not by `add`, whose events the game may listen to. */
export class Guest {
  private host: Object3D | undefined

  constructor(private readonly group: Object3D) {}

  showIn(host: Object3D): void {
    this.hide()
    ;(this.host = host).children.push(this.group)
  }

  hide(): void {
    const children = this.host?.children
    const at = children?.lastIndexOf(this.group) ?? -1
    if (at >= 0) children!.copyWithin(at, at + 1).pop()
    this.host = undefined
  }
}
