export const MAX_FOLDER_FILES = 2000;

/** Adds the files under a folder, leaving out hidden ones. It throws past the limit. */
async function collect(folder: FileSystemDirectoryEntry, files: File[]): Promise<void> {
  const reader = folder.createReader();
  // A browser gives a folder's entries a hundred or so at a time.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (entries.length === 0) return;
    for (const entry of entries.filter(({ name }) => !name.startsWith("."))) {
      if (entry.isDirectory) await collect(entry as FileSystemDirectoryEntry, files);
      else files.push(await new Promise((...ends) => (entry as FileSystemFileEntry).file(...ends)));
      if (files.length > MAX_FOLDER_FILES) throw new RangeError();
    }
  }
}

/** A folder that is empty or cannot be opened comes as one file, whose reading says so by name. */
async function filesUnder(folder: FileSystemDirectoryEntry, itself: File): Promise<File[]> {
  const files: File[] = [];
  try {
    await collect(folder, files);
  } catch {
    return [itself];
  }
  files.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  return files.length > 0 ? files : [new File([], `${folder.name}/`)];
}

/** The files of a drop, with its folders opened. Call it during the event: they are gone after. */
export async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  const found = await Promise.all([...items].map((item) => {
    const file = item.getAsFile(), entry = item.webkitGetAsEntry();
    if (!file) return [];
    return entry?.isDirectory ? filesUnder(entry as FileSystemDirectoryEntry, file) : [file];
  }));
  return found.flat();
}
