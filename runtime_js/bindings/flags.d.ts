interface Bindings {
  flags: {
    parse(execArgs: string[], nodeOptions: string): [name: string, values: string[]][];
  };
}
