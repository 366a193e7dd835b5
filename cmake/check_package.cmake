# cpack runs this first. A package goes to other machines, so it needs code for their GPUs.
if(CPACK_EVOFILTER_ONLY_GPUS)
  message(FATAL_ERROR "This build is only for the GPUs '${CPACK_EVOFILTER_ONLY_GPUS}'. To package "
                      "it, configure with -DEVOFILTER_PORTABLE=ON and build again.")
endif()
