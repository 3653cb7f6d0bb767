import type { Page } from 'playwright-core'

/** Drops a file on the page, as a person would. */
export async function dropFile(page: Page, name: string, bytes: Uint8Array): Promise<void> {
  await page.evaluate(
    ([fileName, base64]) => {
      const dataTransfer = new DataTransfer()
      dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], fileName))
      dispatchEvent(new DragEvent('drop', { dataTransfer }))
    },
    [name, Buffer.from(bytes).toString('base64')],
  )
}
