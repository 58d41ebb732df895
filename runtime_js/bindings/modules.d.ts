interface Bindings {
  modules: {
    /** 0 for a file, 1 for a folder, or a negative errno. */
    kindOf(path: string): number;
    realPath(path: string): string;
    readText(path: string): string;
    compileCommonJs(source: string, filename: string, parameters: string[]): Function;
  };
  packages: {
    resolve(
      folder: string,
      specifier: string,
      conditions: string[],
      store?: string,
    ): [outcome: string, path: string, detail: string];
  };
}
