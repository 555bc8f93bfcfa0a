export const VETTINGS = [
  ["candidate", "Candidate"],
  ["admitted", "Admitted"],
  ["rejected", "Rejected"],
] as const;
