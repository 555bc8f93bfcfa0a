import type { LucideIcon } from "lucide-react";
import { memo, type ReactNode } from "react";
import {
  Button as AriaButton,
  type ButtonProps,
  type PressEvent,
  Tooltip,
  TooltipTrigger,
} from "react-aria-components";
import { type Command, run } from "../commands";
import { Keys } from "./Keys";
import { useStable } from "./stable";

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

export function Button({ onPress, ...props }: Props): ReactNode {
  const press = useStable((event: PressEvent) =>
    onPress ? onPress(event) : props.command && run(props.command),
  );
  return <Drawn {...props} onPress={press} />;
}

const Drawn = memo(function Drawn({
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
});
