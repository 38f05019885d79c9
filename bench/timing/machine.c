#include "timing/machine.h"

#include <sched.h>
#include <string.h>
#include <sys/utsname.h>

static bool parse_cpu_list(const char *list, cpu_set_t *cpus)
{
    CPU_ZERO(cpus);
    g_auto(GStrv) ranges = g_strsplit(list, ",", -1);
    for (char **range = ranges; *range; range++) {
        char *dash = strchr(*range, '-');
        if (dash) *dash = '\0';
        const char *from = g_strstrip(*range), *to = dash ? g_strstrip(dash + 1) : from;
        guint64 first, last;
        if (!g_ascii_string_to_unsigned(from, 10, 0, CPU_SETSIZE - 1, &first, nullptr) ||
            !g_ascii_string_to_unsigned(to, 10, first, CPU_SETSIZE - 1, &last, nullptr))
            return false;
        for (guint64 cpu = first; cpu <= last; cpu++)
            CPU_SET(cpu, cpus);
    }
    return CPU_COUNT(cpus) > 0;
}

static cpu_set_t allowed_cpus()
{
    cpu_set_t cpus;
    CPU_ZERO(&cpus);
    sched_getaffinity(0, sizeof cpus, &cpus);
    return cpus;
}

bool machine_pin(const char *list, GError **error)
{
    cpu_set_t wanted;
    if (!parse_cpu_list(list, &wanted))
        return kit_bad_input(error, "--cpu takes a list such as 0,4-7, not '%s'", list);
    /* The kernel drops the CPUs that it cannot give, and says nothing if any are left. */
    bool pinned = sched_setaffinity(0, sizeof wanted, &wanted) == 0;
    cpu_set_t given = allowed_cpus();
    return (pinned && CPU_EQUAL(&wanted, &given)) ||
           kit_bad_input(error, "--cpu %s names a CPU that is absent or not allowed here", list);
}

int32_t machine_cpu_count()
{
    cpu_set_t cpus = allowed_cpus();
    return MAX(CPU_COUNT(&cpus), 1);
}

/* A small system file without its surrounding space, or nullptr. */
static char *read_fact(const char *path)
{
    g_autofree char *text = nullptr;
    return g_file_get_contents(path, &text, nullptr, nullptr)
               ? g_utf8_make_valid(g_strstrip(text), -1)
               : nullptr;
}

static char *read_cpu_fact(int cpu, const char *file)
{
    g_autofree char *path = g_strdup_printf("/sys/devices/system/cpu/cpu%d/%s", cpu, file);
    return read_fact(path);
}

static char *cpu_model()
{
    g_autofree char *cpuinfo = read_fact("/proc/cpuinfo");
    g_autoptr(GRegex) line =
        g_regex_new("^(?:model name|Hardware|Model)\\s*: *(.+)$", G_REGEX_MULTILINE, 0, nullptr);
    g_autoptr(GMatchInfo) match = nullptr;
    if (cpuinfo && g_regex_match(line, cpuinfo, 0, &match)) return g_match_info_fetch(match, 1);
    char *board = read_fact("/proc/device-tree/model");
    return board ? board : g_strdup("unknown");
}

bool machine_is_emulated()
{
    /* User-mode emulators show the guest's program as /proc/self/exe, but leave the thread's link
     * to the kernel, which knows what really runs. Whole-system ones name themselves. */
    g_autofree char *program = g_file_read_link("/proc/self/exe", nullptr);
    g_autofree char *running = g_file_read_link("/proc/thread-self/exe", nullptr);
    g_autofree char *model = cpu_model();
    return (program && running && !g_str_equal(program, running)) || strstr(model, "QEMU TCG") ||
           strstr(model, "VirtualApple");
}

static bool is_listed(int cpu, const char *path)
{
    g_autofree char *list = read_fact(path);
    cpu_set_t cpus;
    return list && parse_cpu_list(list, &cpus) && CPU_ISSET(cpu, &cpus);
}

static char *core_type(int cpu)
{
    if (is_listed(cpu, "/sys/devices/cpu_core/cpus")) return g_strdup("performance");
    if (is_listed(cpu, "/sys/devices/cpu_atom/cpus")) return g_strdup("efficiency");
    g_autofree char *arm_id = read_cpu_fact(cpu, "regs/identification/midr_el1");
    if (!arm_id) return cpu_model();
    unsigned id = (unsigned)g_ascii_strtoull(arm_id, nullptr, 16);
    return g_strdup_printf("implementer 0x%02x part 0x%03x", id >> 24, id >> 4 & 0xfff);
}

static char *governor(int cpu)
{
    char *name = read_cpu_fact(cpu, "cpufreq/scaling_governor");
    return name ? name : g_strdup("unknown");
}

/* The different answers of the CPUs in use. */
static json_t *ask_each_cpu(char *(*ask)(int cpu))
{
    g_autoptr(GPtrArray) answers = g_ptr_array_new_with_free_func(g_free);
    cpu_set_t cpus = allowed_cpus();
    for (int cpu = 0; cpu < CPU_SETSIZE; cpu++) {
        if (!CPU_ISSET(cpu, &cpus)) continue;
        g_autofree char *answer = ask(cpu);
        if (!g_ptr_array_find_with_equal_func(answers, answer, g_str_equal, nullptr))
            g_ptr_array_add(answers, g_steal_pointer(&answer));
    }
    g_ptr_array_add(answers, nullptr);
    g_autofree char *joined = g_strjoinv(" + ", (char **)answers->pdata);
    return json_string(joined);
}

void machine_describe(json_t *facts)
{
    struct utsname system = {};
    uname(&system);
    g_autofree char *model = cpu_model();
    json_object_set_new(facts, "cpu", json_string(model));
    json_object_set_new(facts, "architecture", json_string(system.machine));
    json_object_set_new(facts, "system", json_sprintf("%s %s", system.sysname, system.release));
    json_object_set_new(facts, "core_type", ask_each_cpu(core_type));
    json_object_set_new(facts, "governor", ask_each_cpu(governor));
}
