interface Bindings {
  process: {
    environment(): [name: string, value: string][];
    execPath(): string;
    cwd(): string;
    pid(): number;
    referencedResources(): [id: number, kind: string, active: boolean][];
    readText(path: string): string;
  };
}
