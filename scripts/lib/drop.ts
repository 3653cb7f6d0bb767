import type { Page } from 'playwright-core'

/** Drops files on the page together, as a person would. The keys are their names. */
export async function dropFiles(page: Page, files: Record<string, Uint8Array>): Promise<void> {
  await page.evaluate(
    (encoded) => {
      const dataTransfer = new DataTransfer()
      for (const [name, base64] of encoded)
        dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name))
      dispatchEvent(new DragEvent('drop', { dataTransfer }))
    },
    Object.entries(files).map(([name, bytes]) => [name, Buffer.from(bytes).toString('base64')]),
  )
}

export const dropFile = (page: Page, name: string, bytes: Uint8Array) => dropFiles(page, { [name]: bytes })
