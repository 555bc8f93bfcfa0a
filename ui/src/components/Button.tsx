import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Button as AriaButton, type ButtonProps, Tooltip, TooltipTrigger } from "react-aria-components";
import { type Command, run } from "../commands";
import { Keys } from "./Keys";

type Props = Omit<ButtonProps, "children" | "className"> & {
  /** Runs on a press unless there is an `onPress`, and gives the tooltip its title and keys. */
  command?: Command;
  /** The tooltip, and the name of a button that has only an icon. */
  label?: string;
  icon?: LucideIcon;
  look?: "plain" | "primary" | "quiet";
  className?: string;
  children?: ReactNode;
};

export function Button({
  command,
  label = command?.title,
  icon: Icon,
  look,
  className = "",
  children,
  ...rest
}: Props): ReactNode {
  const iconOnly = children === undefined;
  const button = (
    <AriaButton
      className={`button ${look ?? (iconOnly ? "quiet" : "plain")} ${iconOnly ? "icon-only" : ""} ${className}`}
      aria-label={iconOnly ? label : undefined}
      onPress={command && (() => run(command))}
      {...rest}
    >
      {Icon && <Icon />}
      {children}
    </AriaButton>
  );
  if (label === undefined) return button;
  return (
    <TooltipTrigger delay={500} closeDelay={0}>
      {button}
      <Tooltip className="tooltip" offset={6}>
        {label}
        {command && <Keys command={command} />}
      </Tooltip>
    </TooltipTrigger>
  );
}
