import "./evidence.css";

export { evidenceCommands } from "./commands";
export { EvidenceTools } from "./EvidenceTools";
export { showEvidenceExport } from "./ExportEvidence";
