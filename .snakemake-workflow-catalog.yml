usage:
  mandatory-flags:
    desc: >-
      None. Planning a run needs the package semkin beside Snakemake, in the same version as the
      workflow; see docs/install.md.
    flags: ""
  software-stack-deployment:
    conda: true
    apptainer: false
    apptainer+conda: false
  report: true
