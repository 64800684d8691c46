check_uses = [asm_dep, nes_dep, base_dep]

# The lane interpreter, once for each instruction set. It is optimised even in a debug build.
kernel_flags = {'portable': []}
if host_machine.cpu_family() == 'x86_64'
  # Sanitizers slow it tenfold, so they watch the same source in the portable build alone.
  avx2_flags = ['-mavx2', '-mbmi', '-mpopcnt', '-fno-sanitize=all']
  kernel_flags += {
    'avx2': avx2_flags,
    'avx512': avx2_flags + ['-mavx512bw', '-mavx512vl', '-mprefer-vector-width=512'],
  }
endif
kernel_tuning = cc.get_supported_arguments(
  '-O2', '-ftree-vectorize', '-fno-tree-slp-vectorize', '-fno-trapping-math',
)
kernels = []
foreach name, flags : kernel_flags
  kernels += static_library('kernel_' + name, 'lanes/kernel.c',
    c_args: [flags, kernel_tuning, '-DKERNEL=kernel_' + name],
    include_directories: root,
    dependencies: check_uses,
  )
endforeach

check_dep = declare_dependency(
  link_with: static_library('check',
    'boundary.c',
    'case.c',
    'check.c',
    'compile.c',
    'condition.c',
    'contract.c',
    'decode.c',
    'describe.c',
    'domain.c',
    'entry.c',
    'fault.c',
    'grading.c',
    'inquest.c',
    'job.c',
    'lanes.c',
    'map.c',
    'mistake.c',
    'misuse_report.c',
    'mutation.c',
    'parse_groups.c',
    'parse_model.c',
    'parse_variables.c',
    'probe.c',
    'record.c',
    'repair.c',
    'replay.c',
    'scenario.c',
    'scenario_cpu.c',
    'scenario_names.c',
    'scenario_parse.c',
    'scenario_steps.c',
    'scenario_words.c',
    'stage.c',
    'subject.c',
    'survey.c',
    'survey_results.c',
    'sweep.c',
    'terms.c',
    'variable.c',
    'verdict.c',
    'witness.c',
    link_whole: kernels,
    include_directories: root,
    dependencies: check_uses,
  ),
  include_directories: root,
  dependencies: check_uses,
)
