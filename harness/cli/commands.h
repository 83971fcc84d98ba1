/* Each command gets its own arguments, with argv[0] set to "touchstone NAME", and returns its exit
 * status. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

__attribute__((weak)) int run_command(int argc, const char **argv);
__attribute__((weak)) int stress_command(int argc, const char **argv);
__attribute__((weak)) int bench_command(int argc, const char **argv);
__attribute__((weak)) int fuzz_command(int argc, const char **argv);
__attribute__((weak)) int check_engine_command(int argc, const char **argv);
__attribute__((weak)) int replay_command(int argc, const char **argv);
__attribute__((weak)) int report_command(int argc, const char **argv);
__attribute__((weak)) int compare_command(int argc, const char **argv);

#endif
