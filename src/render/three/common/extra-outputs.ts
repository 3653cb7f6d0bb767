// With multiple render targets, the first output is the picture. These are the rules for the others.

const DATA_NAME = /normal|depth|veloc|motion|position|rough|metal|id$/i

/**
 * Whether a dark room dims an output, so that nothing in it blooms. Only its name tells what an output holds. It is taken
 * for light unless the name says otherwise, because dimming too much in a dark room does the lesser harm.
 */
export const holdsLight = (name: string) => !DATA_NAME.test(name)

/** Lets the next draws write to the first `written` of the bound framebuffer's `count` colour attachments. */
export function setDrawBuffers(gl: WebGL2RenderingContext, written: number, count: number): void {
  gl.drawBuffers(Array.from({ length: count }, (_, i) => (i < written ? gl.COLOR_ATTACHMENT0 + i : gl.NONE)))
}
