"""The rubber sheet: a deformation that makes any separating hyperplane the maximal-margin one."""
