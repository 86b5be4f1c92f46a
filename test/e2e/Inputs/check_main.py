"""Prints a C program that does what `tensorc-run --check` does, for the library `suite` with the given header."""

import re
import sys

with open(sys.argv[1]) as header:
    declarations = re.findall(r"^int (suite_\w+)\((.*?)\);", header.read(), re.MULTILINE | re.DOTALL)

calls = []
for name, parameters in declarations:
    ports = [] if parameters == "void" else parameters.strip().splitlines()
    if all("/* gives" in port for port in ports):
        count = sum(port.partition("/*")[0].strip(", ").count(",") + 1 for port in ports)
        calls.append(f"  CHECK({name}({', '.join(['ignored'] * count)}));")
if not calls:
    sys.exit("no check ran: there is no public function without arguments")

print(f"""#include <stdio.h>
#include "{sys.argv[1]}"
#define CHECK(call) if ((status = call)) failed = printf("%s failed\\n%s\\n", #call, suite_error_message(status))
int main(void) {{
  int status, failed = 0;
  void *ignored = (int64_t[1]){{0}};
  suite_set_threads(2);""")
print(*calls, "  return failed != 0;\n}", sep="\n")
