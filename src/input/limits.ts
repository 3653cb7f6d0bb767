export const LIMITS = Object.freeze({
  occluders: 1_000_000,
  targets: 4096,
  cameras: 16,
  trianglesPerMesh: 5_000_000,
  holesPerCamera: 256,
  seenPerCamera: 16,
  roomsPerCamera: 8,
  preparedBlocks: 512,
})
