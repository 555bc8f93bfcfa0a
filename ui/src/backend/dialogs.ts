import { type DialogFilter, open, save } from "@tauri-apps/plugin-dialog";

export type FileType = { name: string; extensions: readonly string[] };

/** GTK's filters mind letter case, and cameras write .MOV. */
function filters({ name, extensions }: FileType): DialogFilter[] {
  return [
    { name, extensions: extensions.flatMap((extension) => [extension, extension.toUpperCase()]) },
    { name: "All files", extensions: ["*"] },
  ];
}

export function chooseFile(title: string, type: FileType): Promise<string | null> {
  return open({ title, filters: filters(type) });
}

export async function chooseFiles(title: string, type: FileType): Promise<string[]> {
  return (await open({ title, filters: filters(type), multiple: true })) ?? [];
}

export async function chooseFolder(title: string): Promise<string[]> {
  const folder = await open({ title, directory: true });
  return folder === null ? [] : [folder];
}

/** `mayReplace` is false where the extension was added here, since the system then asked about another name. */
export type Destination = { path: string; mayReplace: boolean };

export async function chooseDestination(
  title: string,
  name: string,
  extension: string,
): Promise<Destination | null> {
  const path = await save({ title, defaultPath: `${name}.${extension}` });
  if (path === null) return null;
  const hasExtension = path.toLowerCase().endsWith(`.${extension}`);
  return { path: hasExtension ? path : `${path}.${extension}`, mayReplace: hasExtension };
}

/** A name for a folder that is still to be made. The system has asked before it gives that of a file. */
export async function chooseNewFolder(title: string, name: string): Promise<Destination | null> {
  const path = await save({ title, defaultPath: name });
  return path === null ? null : { path, mayReplace: true };
}
