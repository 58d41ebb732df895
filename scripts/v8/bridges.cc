// Functions that the v8 crate calls and that the packaged V8 does not export.

#include "v8-initialization.h"

// This V8 uses a shared ICU that already has its data, so handing it ours does nothing.
extern "C" void udata_setCommonData_77(const void*, int* status) { *status = 0; }

namespace v8::internal {

// Just enough of V8's private class to give the function its name and its arguments.
struct FlagList {
  struct HelpOptions {
    bool exits;
    const char* usage;
  };
  static int SetFlagsFromCommandLine(int* count, char** arguments, bool remove_known, HelpOptions);
};

int FlagList::SetFlagsFromCommandLine(int* count, char** arguments, bool remove_known, HelpOptions) {
  V8::SetFlagsFromCommandLine(count, arguments, remove_known);
  return 0;
}

}  // namespace v8::internal
